"""Turns a function of the kernel into machine code that runs without numba. Importing this loads numba."""

from collections.abc import Sequence
from typing import Any

import llvmlite.binding as llvm
import numba
from numba.extending import intrinsic

from workbench.core.ot.weighted import kernel


def machine_code(name: str, arguments: Sequence[Any], machine: llvm.TargetMachine) -> bytes:
    """Return an object file with one C function of that name. It takes the address of such arguments."""
    function, kinds = getattr(kernel, name), numba.typeof(tuple(arguments))

    @intrinsic
    def arguments_at(typing: Any, address: Any) -> Any:
        def load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            pointer = builder.bitcast(values[0], context.get_data_type(kinds).as_pointer())
            return context.unpack_value(builder, kinds, pointer)

        return kinds(address), load

    entry = numba.cfunc("void(voidptr)", _nrt=False)(lambda address: function(*arguments_at(address)))
    module = llvm.parse_assembly(entry.inspect_llvm())
    for each in module.functions:
        if each.name == entry.native_name:
            each.name = name
        elif not each.is_declaration:
            each.linkage = llvm.Linkage.internal
    # Now that nothing else can call them, LLVM sees that none of the functions raises, and drops numba's
    # handling of errors, which would need numba to be loaded.
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=2))
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))
