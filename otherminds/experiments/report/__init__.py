"""From a folder of results to tables, figures and a page. It runs no code that the results name."""
