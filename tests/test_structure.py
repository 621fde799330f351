"""What import-linter cannot hold: no circle of imports, and no private name across a layer."""

import ast
from graphlib import TopologicalSorter

from support import ROOT

ENGINE = ROOT / "src" / "saisei"
TREES = {
    ".".join(path.relative_to(ENGINE.parent).with_suffix("").parts).removesuffix(".__init__"): (
        ast.parse(path.read_bytes())
    )
    for path in ENGINE.rglob("*.py")
    if not {"games", "templates"} & set(path.relative_to(ENGINE).parts)
}


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            for each in node.names:
                inner = f"{node.module}.{each.name}"
                yield inner if inner in TREES else node.module


def test_no_module_imports_itself_through_others_even_for_types():
    graph = {name: set(imports(tree)) & TREES.keys() for name, tree in TREES.items()}
    assert len([*TopologicalSorter(graph).static_order()]) == len(TREES)


def test_the_definition_and_a_canvas_are_reached_by_name_outside_the_simulation():
    private = {"_definition", "_buffers", "_zoom", "_depths", "_offset"}
    found = [
        f"{name}:{node.lineno}"
        for name, tree in TREES.items()
        if not name.startswith("saisei.sim.")
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute) and node.attr in private
        if ast.unparse(node.value) != "self" or (node.attr == "_buffers" and ".kits." in name)
    ]
    assert found == []
