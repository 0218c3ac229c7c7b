"""War games for one player in a terminal. The Python modules are not a public interface."""

__version__ = "0.2.0"
