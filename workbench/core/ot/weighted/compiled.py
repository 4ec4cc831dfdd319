"""Calls the kernel's machine code, which is compiled once and then kept.

numba's own cache takes half a second to load, which is longer than most runs. LLVM alone loads it in a tenth.
"""

import ctypes
import os
import struct
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

import llvmlite
import llvmlite.binding as llvm
import numpy as np

from workbench.bundled import RESOURCES

SHIPPED = RESOURCES / "compiled"  # Only a built app has this folder, and it has no compiler.
_SOURCES = "kernel.py", "kernel_data.py", "rules.py", "compiling.py"
_PLAINEST_X86 = "x86-64-v2"  # numpy needs no less.

_loaded: dict[str, tuple[Callable[[bytes], None], llvm.ExecutionEngine]] = {}


class Call:
    """A function of the kernel with its first arguments, which are laid out once for all its calls.

    Arguments are arrays, numbers, generators, and tuples of them. A result is written into one of the arrays.
    """

    def __init__(self, name: str, *first: Any) -> None:
        self._name, self._first = name, first
        self._kinds, self._words = _kinds(first), _words(first)

    def __call__(self, *rest: Any) -> None:
        file = f"{self._name}-{crc32((self._kinds + _kinds(rest)).encode()):08x}.o"
        if file not in _loaded:
            _loaded[file] = _load(self._name, _code(folder() / file, self._name, self._first + rest))
        _loaded[file][0](self._words + _words(rest))


def _kinds(value: Any) -> str:
    """Describe all that the machine code takes for granted about a value."""
    if isinstance(value, tuple):
        return "".join(map(_kinds, value))
    if isinstance(value, np.ndarray):
        return f"{value.dtype.str}[{value.ndim}]{value.flags.c_contiguous} "
    return f"{type(value).__name__} "


def _words(value: Any) -> bytes:
    """Lay a value out as numba does. The zeros stand for owners, and here nothing needs one."""
    if isinstance(value, tuple):
        return b"".join(map(_words, value))
    if isinstance(value, np.ndarray):
        return _words((0, 0, value.size, value.itemsize, value.ctypes.data, value.shape, value.strides))
    if isinstance(value, np.random.Generator):
        bits = value.bit_generator.ctypes
        pointers = bits.state, bits.next_uint64, bits.next_uint32, bits.next_double, bits.bit_generator
        addresses = tuple(ctypes.cast(each, ctypes.c_void_p).value for each in pointers)
        return _words((0, bits.state_address, addresses, 0, 0))
    return struct.pack({int: "q", float: "d"}[type(value)], value)


def _machine(*, portable: bool = False) -> llvm.TargetMachine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_default_triple()
    x86 = target.name.startswith("x86")
    cpu, features = (_PLAINEST_X86 * x86, "") if portable else _host()
    return target.create_target_machine(cpu, features, opt=3, reloc="static" if x86 else "default", jit=True)


def _host() -> tuple[str, str]:
    return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


@cache
def folder() -> Path:
    """Code is kept apart for each version and each processor, since computers may share a home folder."""
    if SHIPPED.is_dir():
        return SHIPPED
    from platformdirs import user_cache_path

    texts = [Path(__file__).with_name(each).read_text("utf-8") for each in _SOURCES]
    version = crc32(repr((texts, llvmlite.__version__, llvm.get_process_triple(), _host())).encode())
    return user_cache_path("grammar-workbench", appauthor=False) / f"{version:08x}"


def is_kept(name: str) -> bool:
    return any(folder().glob(f"{name}-*.o"))


def _code(path: Path, name: str, arguments: Sequence[Any]) -> bytes:
    with suppress(OSError):
        return path.read_bytes()
    from workbench.core.ot.weighted.compiling import machine_code

    code = machine_code(name, arguments, _machine(portable=folder() == SHIPPED))
    with suppress(OSError):  # With nowhere to keep it, each process compiles it again.
        path.parent.mkdir(parents=True, exist_ok=True)
        with (unfinished := path.with_suffix(f".{os.getpid()}")).open("wb") as file:
            file.write(code)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    return code


def _load(name: str, code: bytes) -> tuple[Callable[[bytes], None], llvm.ExecutionEngine]:
    """The function lasts only as long as its engine."""
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return ctypes.CFUNCTYPE(None, ctypes.c_char_p)(engine.get_function_address(name)), engine
