"""The window. It shows documents and never decodes or reads one itself."""
