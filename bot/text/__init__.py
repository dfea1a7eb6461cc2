"""Words as people type them: matching names, reading numbers, limits and refusals."""
