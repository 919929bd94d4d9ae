"""The Events page: its corpus, its filters, its table and its view of one actor."""
