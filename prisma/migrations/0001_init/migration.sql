-- CreateEnum
CREATE TYPE "BuildStatus" AS ENUM ('QUEUED', 'RUNNING', 'SUCCEEDED', 'FAILED', 'CANCELLED');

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
    "turn" INTEGER NOT NULL DEFAULT 0,
    "staging" BOOLEAN NOT NULL DEFAULT false,
    "minted" INTEGER NOT NULL DEFAULT 0,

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
    "ontology" TEXT,
    "usesChatModel" BOOLEAN NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "version" INTEGER,
    "llmCalls" INTEGER NOT NULL DEFAULT 0,
    "promptTokens" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "completionTokens" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "heldOutFacts" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Build_pkey" PRIMARY KEY ("id")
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
    "digest" TEXT NOT NULL,
    "mediaType" TEXT,
    "complete" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Source_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SourcePiece" (
    "sourceId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "SourcePiece_pkey" PRIMARY KEY ("sourceId","position")
);

-- CreateTable
CREATE TABLE "Extraction" (
    "sourceId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "model" TEXT,
    "promptVersion" TEXT,
    "facts" TEXT NOT NULL,
    "heldOut" JSONB NOT NULL DEFAULT '[]',

    CONSTRAINT "Extraction_pkey" PRIMARY KEY ("sourceId","position")
);

-- CreateTable
CREATE TABLE "ModelReply" (
    "graphId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,
    "text" TEXT NOT NULL,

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
    "mentions" JSONB NOT NULL,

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
    "text" TEXT NOT NULL,
    "start" INTEGER,
    "end" INTEGER,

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
    "summary" TEXT NOT NULL,
    "violations" JSONB NOT NULL,
    "before" JSONB NOT NULL,
    "after" JSONB NOT NULL,
    "candidates" JSONB NOT NULL,
    "entities" TEXT[],
    "sources" TEXT[],

    CONSTRAINT "Correction_pkey" PRIMARY KEY ("graphId","id")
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

-- CreateIndex
CREATE UNIQUE INDEX "Graph_name_key" ON "Graph"("name");

-- CreateIndex
CREATE INDEX "Build_graphId_status_idx" ON "Build"("graphId", "status");

-- CreateIndex
CREATE INDEX "Source_buildId_idx" ON "Source"("buildId");

-- CreateIndex
CREATE INDEX "ModelReply_sourceId_idx" ON "ModelReply"("sourceId");

-- CreateIndex
CREATE INDEX "ModelDecision_sourceId_idx" ON "ModelDecision"("sourceId");

-- CreateIndex
CREATE INDEX "Quote_owner_idx" ON "Quote"("owner");

-- CreateIndex
CREATE INDEX "Correction_key_idx" ON "Correction"("key");

-- CreateIndex
CREATE INDEX "Answer_graphId_idx" ON "Answer"("graphId");

-- AddForeignKey
ALTER TABLE "Ontology" ADD CONSTRAINT "Ontology_graphId_fkey" FOREIGN KEY ("graphId") REFERENCES "Graph"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Version" ADD CONSTRAINT "Version_graphId_fkey" FOREIGN KEY ("graphId") REFERENCES "Graph"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Build" ADD CONSTRAINT "Build_graphId_fkey" FOREIGN KEY ("graphId") REFERENCES "Graph"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BuildEvent" ADD CONSTRAINT "BuildEvent_buildId_fkey" FOREIGN KEY ("buildId") REFERENCES "Build"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BuildProblem" ADD CONSTRAINT "BuildProblem_buildId_fkey" FOREIGN KEY ("buildId") REFERENCES "Build"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Source" ADD CONSTRAINT "Source_graphId_fkey" FOREIGN KEY ("graphId") REFERENCES "Graph"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Source" ADD CONSTRAINT "Source_buildId_fkey" FOREIGN KEY ("buildId") REFERENCES "Build"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SourcePiece" ADD CONSTRAINT "SourcePiece_sourceId_fkey" FOREIGN KEY ("sourceId") REFERENCES "Source"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Extraction" ADD CONSTRAINT "Extraction_sourceId_fkey" FOREIGN KEY ("sourceId") REFERENCES "Source"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ModelReply" ADD CONSTRAINT "ModelReply_sourceId_fkey" FOREIGN KEY ("sourceId") REFERENCES "Source"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ModelDecision" ADD CONSTRAINT "ModelDecision_sourceId_fkey" FOREIGN KEY ("sourceId") REFERENCES "Source"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Embedding" ADD CONSTRAINT "Embedding_graphId_fkey" FOREIGN KEY ("graphId") REFERENCES "Graph"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Answer" ADD CONSTRAINT "Answer_graphId_fkey" FOREIGN KEY ("graphId") REFERENCES "Graph"("id") ON DELETE CASCADE ON UPDATE CASCADE;
