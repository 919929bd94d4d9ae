"""Check for a library that only one preset or option needs, and name the extra that installs it."""

from importlib.util import find_spec

from segcl_core.errors import SEGCLError
from segcl_core.translation import N_


def require_extra(extra: str, module: str, phrase: str) -> None:
    """Raise an error if `module` is not installed. `extra` is its group in pyproject.toml; `phrase` needs it."""
    if find_spec(module) is None:
        raise SEGCLError(
            N_(
                "{phrase} needs the package {module}, which is not installed. "
                'Run pip install ".[{extra}]" in the project\'s folder.'
            ).format(phrase=phrase, module=module, extra=extra)
        )
