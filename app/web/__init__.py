"""The only importer of Flask: the factory, the access checks, and thin pages."""
