"""The interactive window, and studies."""
