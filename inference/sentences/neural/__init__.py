"""Encoder-decoder translators: an LSTM, a Transformer, and convolutional networks with three kinds of input."""
