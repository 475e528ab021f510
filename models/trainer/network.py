"""The verifier. The server runs its two halves apart, so that it scores the routes once for any number of answers."""

from candidates import CandidateJudge
from data import Batch
from routes import RouteScorer
from torch import Tensor, nn


class Verifier(nn.Module):
    """Gives a logit for each route and for each candidate. Above zero, it is more likely right than wrong."""

    def __init__(self) -> None:
        super().__init__()
        self.routes = RouteScorer()
        self.candidates = CandidateJudge()

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        reading = self.routes(*batch.routes)
        return reading.scored_logits[:, 0], self.candidates(*reading, *batch.candidates)
