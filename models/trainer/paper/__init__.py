"""KG-Guard (arXiv 2606.00328), the baseline that the verifier is measured against. None of it ships."""

import torch

# PyG (2.6 to 2.8.1) calls torch.jit.script as it loads, on classes that we do not use, and torch 2.16 has dropped it.
vars(torch.jit).setdefault("script", lambda definition: definition)
