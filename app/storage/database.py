"""Connections and transactions, on SQLite or PostgreSQL."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url

from app.errors import Refusal
from app.storage.shared_commits import SharedCommits

__all__ = ["Connection", "Database", "Unavailable"]

PATIENCE_SECONDS = 5
_SCHEMA_LOCK = 0x72657072  # any number, so long as every server uses the same one
_TROUBLE = (exc.OperationalError, exc.InterfaceError, exc.InternalError, exc.TimeoutError)


class Unavailable(Refusal):
    """The database cannot be used just now. Nothing was changed."""


class Database:
    def __init__(self, location: str | Path) -> None:
        self.url = _url_of(location)
        self.file = Path(self.url.database or "") if self.url.drivername == "sqlite" else None
        self._current: ContextVar[Connection | None] = ContextVar("transaction", default=None)
        if self.file:
            self._reader, self._writer = _sqlite(self.url, connections=4), _sqlite(self.url, connections=1)
            self._transaction = SharedCommits(self._writer, PATIENCE_SECONDS).transaction
        else:
            self._writer = _postgres(self.url)
            self._reader = self._writer.execution_options(isolation_level="AUTOCOMMIT")
            self._transaction = self._writer.begin

    def __str__(self) -> str:
        return str(self.file or self.url.set(drivername="postgresql", query={}).render_as_string())

    def read(self) -> AbstractContextManager[Connection]:
        return nullcontext(current) if (current := self._current.get()) else self._read()

    def write(self) -> AbstractContextManager[Connection]:
        """One transaction, which is on the disk by the time that the block ends.

        A read or write inside it is part of it.
        """
        return nullcontext(current) if (current := self._current.get()) else self._write()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Every query sees the same moment, and writers are not held up."""
        with self._explained(), (self._reader if self.file else self._writer).connect() as connection:
            if self.file:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def change_schema(self) -> Iterator[Connection]:
        """One transaction, which no other server's change of schema can overlap."""
        with self._explained(), self._writer.begin() as connection:
            if self.file:
                # Alembic rebuilds a table by dropping it, which with foreign keys on deletes its children.
                connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
                connection.detach()  # so that it is closed afterwards, and never used like this again
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_SCHEMA_LOCK})")
            yield connection

    def close(self) -> None:
        self._reader.dispose()
        self._writer.dispose()

    @contextmanager
    def _read(self) -> Iterator[Connection]:
        with self._explained(), self._reader.connect() as connection:
            yield connection

    @contextmanager
    def _write(self) -> Iterator[Connection]:
        with self._explained(), self._transaction() as connection:
            outside = self._current.set(connection)
            try:
                yield connection
            finally:
                self._current.reset(outside)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except exc.SQLAlchemyError as error:
            # A plain DatabaseError is SQLite's word for a damaged file.
            if not isinstance(error, _TROUBLE) and type(error) is not exc.DatabaseError:
                raise
            cause = str(getattr(error, "orig", "it is busy")).strip().splitlines()[0].rstrip(".")
            fix = "Check the file and its disk" if self.file else "Check the address, and that it is running"
            raise Unavailable(f"Cannot use the database {self}: {cause}. {fix}.") from error


def _url_of(location: str | Path) -> URL:
    if isinstance(location, Path):
        return URL.create("sqlite", database=str(location.absolute()))
    try:
        url = make_url(location)
    except (exc.ArgumentError, ValueError):
        url = URL.create("")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return _url_of(Path(str(url.database)))
    raise Refusal("That is not a database address. Write postgresql://USER@HOST/NAME or sqlite:///FILE.")


def _sqlite(url: URL, connections: int) -> Engine:
    # With no isolation level the driver begins nothing itself, which leaves BEGIN IMMEDIATE to us.
    driver = {"timeout": PATIENCE_SECONDS, "isolation_level": None}
    engine = create_engine(
        url, connect_args=driver, pool_size=connections, max_overflow=0, pool_use_lifo=True
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: Any) -> None:
        connection.execute("PRAGMA foreign_keys=ON")
        connection.execute("PRAGMA synchronous=FULL")

    return engine


def _postgres(url: URL) -> Engine:
    try:
        engine = create_engine(
            url,
            connect_args={"connect_timeout": PATIENCE_SECONDS, "client_encoding": "utf8"},
            pool_pre_ping=True,  # so that a restarted server is not noticed by a student
            pool_size=8,
            max_overflow=0,
            pool_timeout=PATIENCE_SECONDS,
        )
    except ImportError:
        raise Refusal('PostgreSQL needs its driver. Install Reprise with the extra "postgres".') from None

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: Any) -> None:
        connection.execute(f"SET lock_timeout = {int(1000 * PATIENCE_SECONDS)}")
        connection.commit()

    return engine
