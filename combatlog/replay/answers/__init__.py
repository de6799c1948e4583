"""What many runs come to: verdicts, their causes, and forecasts."""
