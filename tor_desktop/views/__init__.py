"""The pages, cards and forms that editions share, written in the vocabulary of `sheet`."""
