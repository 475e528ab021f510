-- CreateEnum
CREATE TYPE "BuildStatus" AS ENUM ('QUEUED', 'RUNNING', 'PAUSED', 'SUCCEEDED', 'FAILED', 'CANCELLED');

-- CreateEnum
CREATE TYPE "BuildStage" AS ENUM ('READ', 'EXTRACT', 'ALIGN', 'DEDUPLICATE', 'MEND', 'COMMIT');

-- CreateEnum
CREATE TYPE "AnswerOutcome" AS ENUM ('PENDING', 'ANSWERED', 'NO_ANSWER', 'FAILED');

-- CreateTable
CREATE TABLE "Graph" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "head" INTEGER NOT NULL DEFAULT 0,
    "published" INTEGER NOT NULL DEFAULT 0,
    "numbered" INTEGER NOT NULL DEFAULT 0,
    "review" BOOLEAN NOT NULL DEFAULT false,
    "epoch" INTEGER NOT NULL DEFAULT 0,
    "calibration" JSONB,
    "turn" INTEGER NOT NULL DEFAULT 0,
    "staging" BOOLEAN NOT NULL DEFAULT false,
    "minted" INTEGER NOT NULL DEFAULT 0,
    "guidance" TEXT NOT NULL DEFAULT '',

    CONSTRAINT "Graph_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Ontology" (
    "graphId" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "definition" TEXT NOT NULL,

    CONSTRAINT "Ontology_pkey" PRIMARY KEY ("graphId","digest")
);

-- CreateTable
CREATE TABLE "Version" (
    "graphId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "author" TEXT NOT NULL,
    "ontology" TEXT NOT NULL,
    "contentHash" TEXT NOT NULL,
    "triples" INTEGER NOT NULL DEFAULT 0,
    "validTriples" INTEGER NOT NULL DEFAULT 0,
    "qualifiers" INTEGER NOT NULL DEFAULT 0,
    "validQualifiers" INTEGER NOT NULL DEFAULT 0,
    "isPatch" BOOLEAN NOT NULL DEFAULT false,
    "restoredFrom" INTEGER,
    "publisher" TEXT,

    CONSTRAINT "Version_pkey" PRIMARY KEY ("graphId","number")
);

-- CreateTable
CREATE TABLE "Build" (
    "id" TEXT NOT NULL,
    "serial" SERIAL NOT NULL,
    "graphId" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "actor" TEXT NOT NULL,
    "status" "BuildStatus" NOT NULL DEFAULT 'QUEUED',
    "touches" TEXT[],
    "removeSources" TEXT[],
    "extractAgain" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "ontology" TEXT,
    "termDecision" TEXT,
    "change" TEXT,
    "expectedHead" INTEGER,
    "idempotencyKey" TEXT,
    "requestDigest" TEXT,
    "dryRun" BOOLEAN NOT NULL DEFAULT false,
    "preview" JSONB,
    "guidance" TEXT NOT NULL DEFAULT '',
    "usesChatModel" BOOLEAN NOT NULL,
    "tokenBudget" DOUBLE PRECISION,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "version" INTEGER,
    "heldOutFacts" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Build_pkey" PRIMARY KEY ("id")
);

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
CREATE TABLE "BuildEvent" (
    "buildId" TEXT NOT NULL,
    "id" SERIAL NOT NULL,
    "status" "BuildStatus" NOT NULL,
    "stage" "BuildStage" NOT NULL,
    "done" INTEGER NOT NULL,
    "total" INTEGER NOT NULL,

    CONSTRAINT "BuildEvent_pkey" PRIMARY KEY ("buildId","id")
);

-- CreateTable
CREATE TABLE "BuildProblem" (
    "buildId" TEXT NOT NULL,
    "id" SERIAL NOT NULL,
    "source" TEXT,
    "code" TEXT NOT NULL,
    "message" TEXT NOT NULL,

    CONSTRAINT "BuildProblem_pkey" PRIMARY KEY ("buildId","id")
);

-- CreateTable
CREATE TABLE "Source" (
    "id" TEXT NOT NULL,
    "graphId" TEXT NOT NULL,
    "buildId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "fileId" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "textId" TEXT,
    "mendRdf" BOOLEAN NOT NULL DEFAULT false,
    "mediaType" TEXT,
    "complete" BOOLEAN NOT NULL DEFAULT false,
    "terms" TEXT,

    CONSTRAINT "Source_pkey" PRIMARY KEY ("id")
);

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

-- CreateTable
CREATE TABLE "Extraction" (
    "sourceId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "model" TEXT,
    "promptVersion" TEXT,
    "facts" TEXT NOT NULL,
    "assertions" TEXT NOT NULL DEFAULT '[]',
    "heldOut" JSONB NOT NULL DEFAULT '[]',

    CONSTRAINT "Extraction_pkey" PRIMARY KEY ("sourceId","position")
);

-- CreateTable
CREATE TABLE "ModelReply" (
    "graphId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "cutOff" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "ModelReply_pkey" PRIMARY KEY ("graphId","key")
);

-- CreateTable
CREATE TABLE "ModelDecision" (
    "graphId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,
    "choice" TEXT NOT NULL,
    "actor" TEXT NOT NULL,

    CONSTRAINT "ModelDecision_pkey" PRIMARY KEY ("graphId","key")
);

-- CreateTable
CREATE TABLE "Reading" (
    "graphId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "Reading_pkey" PRIMARY KEY ("graphId","key")
);

-- CreateTable
CREATE TABLE "Embedding" (
    "graphId" TEXT NOT NULL,
    "encoder" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "vector" BYTEA NOT NULL,

    CONSTRAINT "Embedding_pkey" PRIMARY KEY ("graphId","encoder","key")
);

-- CreateTable
CREATE TABLE "Membership" (
    "graphId" TEXT NOT NULL,
    "id" SERIAL NOT NULL,
    "digest" TEXT NOT NULL,
    "addedIn" INTEGER NOT NULL,
    "removedIn" INTEGER,
    "sourceId" TEXT NOT NULL,
    "name" TEXT NOT NULL,

    CONSTRAINT "Membership_pkey" PRIMARY KEY ("graphId","id")
);

-- CreateTable
CREATE TABLE "Decision" (
    "graphId" TEXT NOT NULL,
    "id" SERIAL NOT NULL,
    "digest" TEXT NOT NULL,
    "addedIn" INTEGER NOT NULL,
    "removedIn" INTEGER,
    "key" TEXT NOT NULL,
    "body" JSONB NOT NULL,

    CONSTRAINT "Decision_pkey" PRIMARY KEY ("graphId","id")
);

-- CreateTable
CREATE TABLE "Entity" (
    "graphId" TEXT NOT NULL,
    "id" SERIAL NOT NULL,
    "digest" TEXT NOT NULL,
    "addedIn" INTEGER NOT NULL,
    "removedIn" INTEGER,
    "iri" TEXT NOT NULL,
    "serial" INTEGER NOT NULL,
    "label" TEXT NOT NULL,
    "aliases" TEXT[],
    "types" TEXT[],
    "formerIris" TEXT[],
    "origins" JSONB,
    "mentions" JSONB NOT NULL,
    "tallies" JSONB NOT NULL,
    "names" JSONB,
    "degree" INTEGER NOT NULL,
    "isDescribed" BOOLEAN,
    "isHidden" BOOLEAN,
    "keys" INTEGER[],

    CONSTRAINT "Entity_pkey" PRIMARY KEY ("graphId","id")
);

-- CreateTable
CREATE TABLE "Triple" (
    "graphId" TEXT NOT NULL,
    "id" SERIAL NOT NULL,
    "digest" TEXT NOT NULL,
    "addedIn" INTEGER NOT NULL,
    "removedIn" INTEGER,
    "key" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "predicate" TEXT NOT NULL,
    "object" JSONB NOT NULL,
    "qualifiers" JSONB NOT NULL,
    "wordings" JSONB NOT NULL,
    "corrections" TEXT[],
    "edits" JSONB,
    "isHidden" BOOLEAN,

    CONSTRAINT "Triple_pkey" PRIMARY KEY ("graphId","id")
);

-- CreateTable
CREATE TABLE "Quote" (
    "graphId" TEXT NOT NULL,
    "id" SERIAL NOT NULL,
    "digest" TEXT NOT NULL,
    "addedIn" INTEGER NOT NULL,
    "removedIn" INTEGER,
    "owner" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,
    "extraction" INTEGER NOT NULL,
    "item" INTEGER NOT NULL,
    "alignment" JSONB,
    "text" TEXT NOT NULL,
    "start" INTEGER,
    "end" INTEGER,
    "page" INTEGER,

    CONSTRAINT "Quote_pkey" PRIMARY KEY ("graphId","id")
);

-- CreateTable
CREATE TABLE "Correction" (
    "graphId" TEXT NOT NULL,
    "id" SERIAL NOT NULL,
    "digest" TEXT NOT NULL,
    "addedIn" INTEGER NOT NULL,
    "removedIn" INTEGER,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "key" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "decidedBy" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "reason" TEXT,
    "summary" TEXT,
    "violations" JSONB NOT NULL,
    "before" JSONB,
    "after" JSONB,
    "candidates" JSONB NOT NULL,
    "basis" JSONB,
    "entities" TEXT[],
    "sources" TEXT[],
    "rules" TEXT[],
    "reversal" JSONB,

    CONSTRAINT "Correction_pkey" PRIMARY KEY ("graphId","id")
);

-- CreateTable
CREATE TABLE "Erasure" (
    "id" SERIAL NOT NULL,
    "graphId" TEXT NOT NULL,
    "version" INTEGER,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "actor" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "scrubbedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Erasure_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Answer" (
    "id" TEXT NOT NULL,
    "graphId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "actor" TEXT NOT NULL,
    "question" TEXT NOT NULL,
    "request" JSONB NOT NULL,
    "verifier" TEXT NOT NULL,
    "threshold" DOUBLE PRECISION NOT NULL,
    "outcome" "AnswerOutcome" NOT NULL DEFAULT 'PENDING',
    "text" TEXT,
    "reason" TEXT,
    "truncated" BOOLEAN NOT NULL DEFAULT false,
    "topics" TEXT[],
    "rounds" JSONB NOT NULL DEFAULT '[]',
    "llmCalls" INTEGER NOT NULL DEFAULT 0,
    "promptTokens" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "completionTokens" DOUBLE PRECISION NOT NULL DEFAULT 0,

    CONSTRAINT "Answer_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Mark" (
    "answerId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "actor" TEXT NOT NULL,
    "isRight" BOOLEAN NOT NULL,
    "wasSupported" BOOLEAN NOT NULL,
    "risk" DOUBLE PRECISION,

    CONSTRAINT "Mark_pkey" PRIMARY KEY ("answerId","position")
);

-- CreateIndex
CREATE UNIQUE INDEX "Graph_name_key" ON "Graph"("name");

-- CreateIndex
CREATE INDEX "Build_graphId_status_idx" ON "Build"("graphId", "status");

-- CreateIndex
CREATE UNIQUE INDEX "Build_graphId_idempotencyKey_key" ON "Build"("graphId", "idempotencyKey");

-- CreateIndex
CREATE INDEX "BuildUsage_model_buildId_idx" ON "BuildUsage"("model", "buildId");

-- CreateIndex
CREATE INDEX "Source_buildId_idx" ON "Source"("buildId");

-- CreateIndex
CREATE INDEX "Source_fileId_idx" ON "Source"("fileId");

-- CreateIndex
CREATE INDEX "Source_textId_idx" ON "Source"("textId");

-- CreateIndex
CREATE INDEX "ModelReply_sourceId_idx" ON "ModelReply"("sourceId");

-- CreateIndex
CREATE INDEX "ModelDecision_sourceId_idx" ON "ModelDecision"("sourceId");

-- CreateIndex
CREATE INDEX "Membership_name_idx" ON "Membership" USING HASH ("name");

-- CreateIndex
CREATE INDEX "Membership_graphId_addedIn_id_idx" ON "Membership"("graphId", "addedIn", "id");

-- CreateIndex
CREATE INDEX "Membership_graphId_removedIn_id_idx" ON "Membership"("graphId", "removedIn", "id") WHERE ("removedIn" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Entity_iri_idx" ON "Entity" USING HASH ("iri");

-- CreateIndex
CREATE INDEX "Entity_keys_idx" ON "Entity" USING GIN ("keys") WITH (fastupdate = off);

-- CreateIndex
CREATE INDEX "Entity_graphId_addedIn_id_idx" ON "Entity"("graphId", "addedIn", "id");

-- CreateIndex
CREATE INDEX "Entity_graphId_removedIn_id_idx" ON "Entity"("graphId", "removedIn", "id") WHERE ("removedIn" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Triple_key_idx" ON "Triple" USING HASH ("key");

-- CreateIndex
CREATE INDEX "Triple_graphId_addedIn_id_idx" ON "Triple"("graphId", "addedIn", "id");

-- CreateIndex
CREATE INDEX "Triple_graphId_removedIn_id_idx" ON "Triple"("graphId", "removedIn", "id") WHERE ("removedIn" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Quote_owner_idx" ON "Quote"("owner");

-- CreateIndex
CREATE INDEX "Correction_key_idx" ON "Correction"("key");

-- CreateIndex
CREATE INDEX "Correction_graphId_addedIn_id_idx" ON "Correction"("graphId", "addedIn", "id");

-- CreateIndex
CREATE INDEX "Correction_graphId_removedIn_id_idx" ON "Correction"("graphId", "removedIn", "id") WHERE ("removedIn" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Answer_graphId_id_idx" ON "Answer"("graphId", "id");

-- AddForeignKey
ALTER TABLE "Ontology" ADD CONSTRAINT "Ontology_graphId_fkey" FOREIGN KEY ("graphId") REFERENCES "Graph"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Version" ADD CONSTRAINT "Version_graphId_fkey" FOREIGN KEY ("graphId") REFERENCES "Graph"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Build" ADD CONSTRAINT "Build_graphId_fkey" FOREIGN KEY ("graphId") REFERENCES "Graph"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BuildUsage" ADD CONSTRAINT "BuildUsage_buildId_fkey" FOREIGN KEY ("buildId") REFERENCES "Build"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BuildEvent" ADD CONSTRAINT "BuildEvent_buildId_fkey" FOREIGN KEY ("buildId") REFERENCES "Build"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BuildProblem" ADD CONSTRAINT "BuildProblem_buildId_fkey" FOREIGN KEY ("buildId") REFERENCES "Build"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Source" ADD CONSTRAINT "Source_graphId_fkey" FOREIGN KEY ("graphId") REFERENCES "Graph"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Source" ADD CONSTRAINT "Source_buildId_fkey" FOREIGN KEY ("buildId") REFERENCES "Build"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Source" ADD CONSTRAINT "Source_fileId_fkey" FOREIGN KEY ("fileId") REFERENCES "File"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Source" ADD CONSTRAINT "Source_textId_fkey" FOREIGN KEY ("textId") REFERENCES "File"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "FilePiece" ADD CONSTRAINT "FilePiece_fileId_fkey" FOREIGN KEY ("fileId") REFERENCES "File"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Extraction" ADD CONSTRAINT "Extraction_sourceId_fkey" FOREIGN KEY ("sourceId") REFERENCES "Source"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ModelReply" ADD CONSTRAINT "ModelReply_sourceId_fkey" FOREIGN KEY ("sourceId") REFERENCES "Source"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ModelDecision" ADD CONSTRAINT "ModelDecision_sourceId_fkey" FOREIGN KEY ("sourceId") REFERENCES "Source"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Reading" ADD CONSTRAINT "Reading_graphId_fkey" FOREIGN KEY ("graphId") REFERENCES "Graph"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Embedding" ADD CONSTRAINT "Embedding_graphId_fkey" FOREIGN KEY ("graphId") REFERENCES "Graph"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Answer" ADD CONSTRAINT "Answer_graphId_fkey" FOREIGN KEY ("graphId") REFERENCES "Graph"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Mark" ADD CONSTRAINT "Mark_answerId_fkey" FOREIGN KEY ("answerId") REFERENCES "Answer"("id") ON DELETE CASCADE ON UPDATE CASCADE;
