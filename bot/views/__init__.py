"""Facts and a viewer's view, turned into cards. Nothing here sends or stores anything."""
