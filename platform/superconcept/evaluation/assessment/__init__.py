"""How a trained model does on labelled documents that it has not learned from."""
