"""Controls around the pictures. Every interactive view is a `viewer.Viewer`."""
