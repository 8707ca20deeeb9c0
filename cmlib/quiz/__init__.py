"""Questions, judging an answer and the progress record. No widgets."""
