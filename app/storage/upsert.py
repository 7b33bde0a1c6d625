"""INSERT … ON CONFLICT, which both databases spell alike but SQLAlchemy builds apart."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, Executable, Table, bindparam, text


def upsert(
    connection: Connection, table: Table, rows: Mapping[str, Any] | Sequence[Mapping[str, Any]]
) -> None:
    """Each row gives every column."""
    connection.execute(_statement(table), rows)


@cache
def _statement(table: Table) -> Executable:
    # As text it is compiled once; the dialects' own constructs are compiled again for every row.
    names = [column.name for column in table.columns]
    keys = ", ".join(column.name for column in table.primary_key)
    changes = ", ".join(f"{c.name} = excluded.{c.name}" for c in table.columns if not c.primary_key)
    sql = (
        f"INSERT INTO {table.name} ({', '.join(names)}) VALUES (:{', :'.join(names)}) "
        f"ON CONFLICT ({keys}) DO UPDATE SET {changes}"
    )
    return text(sql).bindparams(*(bindparam(column.name, type_=column.type) for column in table.columns))
