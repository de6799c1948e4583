"""What a seat can read between taps: recaps, the audit, what-ifs and forecasts."""
