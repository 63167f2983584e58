"""The back end that plays on a Dask cluster."""
