"""The Data page: how the file was read, what its columns mean, and which rows are used."""
