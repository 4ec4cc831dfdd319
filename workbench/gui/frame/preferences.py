"""What is remembered between sittings: recent files, the layout, the appearance."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

MOST_RECENT = 10
LEAST_ZOOM, MOST_ZOOM = 0.7, 2.5


class Preferences:
    def __init__(self, home: Path) -> None:
        self._settings = QSettings(str(home / "preferences.ini"), QSettings.Format.IniFormat)

    def set(self, key: str, value: object) -> None:
        self._settings.setValue(key, value)

    def forget(self, group: str) -> None:
        self._settings.remove(group)

    @property
    def geometry(self) -> QByteArray | None:
        value = self._settings.value("geometry")
        return value if isinstance(value, QByteArray) else None

    def share(self, key: str, usual: float) -> float:
        """Return where the user has dragged a divider to, as a share of the room."""
        share = self._settings.value(key, usual, float)
        return share if isinstance(share, float) and 0 < share < 1 else usual

    @property
    def appearance(self) -> str:
        return str(self._settings.value("appearance", "system"))

    @property
    def zoom(self) -> float:
        zoom = self._settings.value("zoom", 1.0, float)
        return zoom if isinstance(zoom, float) and LEAST_ZOOM <= zoom <= MOST_ZOOM else 1.0

    @property
    def recent(self) -> list[Path]:
        names = self._settings.value("recent", [], list)
        return [Path(name) for name in names] if isinstance(names, list) else []

    def remember(self, path: Path) -> None:
        paths = dict.fromkeys([path.absolute(), *self.recent])
        self.set("recent", [str(each) for each in paths][:MOST_RECENT])
        self._settings.sync()
