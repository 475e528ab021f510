-- DropForeignKey
ALTER TABLE "SourcePiece" DROP CONSTRAINT "SourcePiece_sourceId_fkey";

-- AlterTable
ALTER TABLE "Entity" ADD COLUMN     "names" JSONB;

-- AlterTable
ALTER TABLE "Extraction" ADD COLUMN     "assertions" TEXT NOT NULL DEFAULT '[]';

-- AlterTable
ALTER TABLE "Quote" ADD COLUMN     "page" INTEGER;

-- AlterTable
ALTER TABLE "Source" ADD COLUMN     "fileId" TEXT,
ADD COLUMN     "mendRdf" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "textId" TEXT;

-- CreateTable
CREATE TABLE "File" (
    "id" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "digest" TEXT,

    CONSTRAINT "File_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "FilePiece" (
    "fileId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "FilePiece_pkey" PRIMARY KEY ("fileId","position")
);

-- Each source's bytes become a file with the source's id.
INSERT INTO "File" (id, digest) SELECT id, digest FROM "Source";
INSERT INTO "FilePiece" SELECT "sourceId", position, bytes FROM "SourcePiece";
UPDATE "Source" SET "fileId" = id;
ALTER TABLE "Source" ALTER COLUMN "fileId" SET NOT NULL;
DROP TABLE "SourcePiece";

-- CreateIndex
CREATE INDEX "Source_fileId_idx" ON "Source"("fileId");

-- CreateIndex
CREATE INDEX "Source_textId_idx" ON "Source"("textId");

-- AddForeignKey
ALTER TABLE "Source" ADD CONSTRAINT "Source_fileId_fkey" FOREIGN KEY ("fileId") REFERENCES "File"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Source" ADD CONSTRAINT "Source_textId_fkey" FOREIGN KEY ("textId") REFERENCES "File"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "FilePiece" ADD CONSTRAINT "FilePiece_fileId_fkey" FOREIGN KEY ("fileId") REFERENCES "File"("id") ON DELETE CASCADE ON UPDATE CASCADE;
