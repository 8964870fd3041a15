"""For each snapshot, what is offered today."""

from tempfile import TemporaryDirectory

from tests.promises import python_api, surfaces
from tests.promises.desk import copy_of, releases, working_in
from tests.promises.outputs import outputs


def _outputs():
    with TemporaryDirectory() as parent, working_in(copy_of(releases()[-1], parent)):
        return outputs()


OFFERED = {
    "python": python_api.promises,
    "commands": surfaces.commands,
    "outputs": _outputs,
    "names": surfaces.names,
    "files": surfaces.files,
    "spaces": surfaces.spaces,
}
