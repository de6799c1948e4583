"""A recap as Markdown, Discord messages, JSON or CSV."""
