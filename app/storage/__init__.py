"""The only importer of SQLAlchemy: the engine, the tables, named queries, migrations and backups."""
