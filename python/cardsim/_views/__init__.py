"""Games and results as text, HTML and plots. Nothing here is imported until something is shown."""
