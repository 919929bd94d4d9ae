"""Speed and memory, each beside a peer that is measured in the same run. See docs/performance.md."""
