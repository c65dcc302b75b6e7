"""The chronicle's pages: the story, the ledgers, and the annals on paper."""
