"""Getting play in: files, import profiles and the recorder."""
