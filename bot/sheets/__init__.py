"""Reading and writing what people bring: typed fields and files."""
