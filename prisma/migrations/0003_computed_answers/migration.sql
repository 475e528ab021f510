-- A restore migrates and inserts in one transaction, which could not use a value that it had added to an enum.
ALTER TYPE "AnswerOutcome" RENAME TO "AnswerOutcome_old";
CREATE TYPE "AnswerOutcome" AS ENUM ('PENDING', 'ANSWERED', 'COMPUTED', 'NO_ANSWER', 'FAILED');
ALTER TABLE "Answer" ALTER COLUMN "outcome" DROP DEFAULT,
ALTER COLUMN "outcome" TYPE "AnswerOutcome" USING "outcome"::text::"AnswerOutcome",
ALTER COLUMN "outcome" SET DEFAULT 'PENDING';
DROP TYPE "AnswerOutcome_old";

-- AlterTable
ALTER TABLE "Answer" ADD COLUMN     "computation" JSONB,
ADD COLUMN     "disagreements" JSONB NOT NULL DEFAULT '[]';
