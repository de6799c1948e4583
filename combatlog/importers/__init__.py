"""Other tools' chat logs and character sheets, as fight scripts.

`recognition` picks a reader, every reader of chat yields the messages of `record`, and
`scripting` turns those into inputs for the script writer.
"""
