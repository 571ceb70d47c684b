"""The one table reader: delimited text, JSON records, spreadsheets and Parquet, as named columns of text."""
