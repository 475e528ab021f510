-- AlterTable
ALTER TABLE "File" ADD COLUMN     "uploader" TEXT;

-- CreateTable
CREATE TABLE "Passage" (
    "id" SERIAL NOT NULL,
    "buildId" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "body" TEXT NOT NULL,
    "holder" TEXT,
    "outcome" TEXT,

    CONSTRAINT "Passage_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ApiKey" (
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "grants" JSONB NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "createdBy" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3),
    "revokedAt" TIMESTAMPTZ(3),
    "dailyTokens" DOUBLE PRECISION,

    CONSTRAINT "ApiKey_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "TokenUse" (
    "actor" TEXT NOT NULL,
    "day" DATE NOT NULL,
    "tokens" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "TokenUse_pkey" PRIMARY KEY ("actor")
);

-- CreateIndex
CREATE INDEX "Passage_buildId_id_idx" ON "Passage"("buildId", "id") WHERE (holder IS NULL);

-- CreateIndex
CREATE INDEX "Passage_buildId_holder_idx" ON "Passage"("buildId", "holder") WHERE (outcome IS NULL);

-- CreateIndex
CREATE INDEX "Passage_sourceId_idx" ON "Passage"("sourceId");

-- CreateIndex
CREATE UNIQUE INDEX "ApiKey_hash_key" ON "ApiKey"("hash");

-- AddForeignKey
ALTER TABLE "Passage" ADD CONSTRAINT "Passage_sourceId_fkey" FOREIGN KEY ("sourceId") REFERENCES "Source"("id") ON DELETE CASCADE ON UPDATE CASCADE;
