"""The verifier. The server runs its two halves apart, so that it scores the routes once for any number of answers."""

from candidates import CandidateJudge
from data import Batch
from routes import RouteScorer
from torch import Tensor, nn


class Verifier(nn.Module):
    """Gives a logit for each route and for each candidate. Above zero, it is more likely right than wrong."""

    def __init__(self, hidden: tuple[str, ...] = ()) -> None:
        """The `hidden` inputs are set to zero, to measure what they are worth."""
        super().__init__()
        self.hidden = hidden
        self.routes = RouteScorer()
        self.candidates = CandidateJudge()

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        first, second = (
            [tensor * 0 if name in self.hidden else tensor for name, tensor in inputs._asdict().items()]
            for inputs in (batch.routes, batch.candidates)
        )
        reading = self.routes(*first)
        return reading.scored_logits[:, 0], self.candidates(*reading, *second)
