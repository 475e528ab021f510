-- AlterEnum
ALTER TYPE "AnswerOutcome" ADD VALUE 'COMPUTED';

-- AlterTable
ALTER TABLE "Answer" ADD COLUMN     "computation" JSONB,
ADD COLUMN     "disagreements" JSONB NOT NULL DEFAULT '[]';
