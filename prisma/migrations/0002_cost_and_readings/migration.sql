-- AlterEnum
ALTER TYPE "BuildStatus" ADD VALUE 'PAUSED';

-- AlterTable
ALTER TABLE "Build" ADD COLUMN     "extractAgain" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "guidance" TEXT NOT NULL DEFAULT '',
ADD COLUMN     "termDecision" TEXT,
ADD COLUMN     "tokenBudget" DOUBLE PRECISION;

-- AlterTable
ALTER TABLE "Graph" ADD COLUMN     "guidance" TEXT NOT NULL DEFAULT '';

-- AlterTable
ALTER TABLE "ModelReply" ADD COLUMN     "cutOff" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Source" ADD COLUMN     "terms" TEXT;

-- CreateTable
CREATE TABLE "BuildUsage" (
    "buildId" TEXT NOT NULL,
    "stage" "BuildStage" NOT NULL,
    "model" TEXT NOT NULL,
    "llmCalls" INTEGER NOT NULL,
    "promptTokens" DOUBLE PRECISION NOT NULL,
    "completionTokens" DOUBLE PRECISION NOT NULL,
    "seconds" DOUBLE PRECISION NOT NULL,
    "promptSize" DOUBLE PRECISION NOT NULL,
    "textSize" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "BuildUsage_pkey" PRIMARY KEY ("buildId","stage","model")
);

-- CreateTable
CREATE TABLE "Reading" (
    "graphId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "Reading_pkey" PRIMARY KEY ("graphId","key")
);

-- CreateIndex
CREATE INDEX "BuildUsage_model_buildId_idx" ON "BuildUsage"("model", "buildId");

-- AddForeignKey
ALTER TABLE "BuildUsage" ADD CONSTRAINT "BuildUsage_buildId_fkey" FOREIGN KEY ("buildId") REFERENCES "Build"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Reading" ADD CONSTRAINT "Reading_graphId_fkey" FOREIGN KEY ("graphId") REFERENCES "Graph"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- A build's totals move to its stages. Earlier builds did not record theirs, so all counts as extraction.
INSERT INTO "BuildUsage" SELECT id, 'EXTRACT', '', "llmCalls", "promptTokens", "completionTokens", 0, 0, 0
FROM "Build" WHERE "llmCalls" > 0;
ALTER TABLE "Build" DROP COLUMN "llmCalls", DROP COLUMN "promptTokens", DROP COLUMN "completionTokens";
