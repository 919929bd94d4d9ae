"""The lab: its graphs, its trainings, and what it shows of them."""
