"""Statistics over many sessions. Importing anything here loads NumPy and SciPy, so do it only where it is needed."""
