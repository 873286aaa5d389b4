"""Small controls that know nothing of credit risk."""
