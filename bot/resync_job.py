"""One background job of a server, in a process of its own. A sync that changes nothing says nothing."""

import sys

from bot.cli.start import start
from bot.document_settings import DocumentSettings
from bot.home import Home
from bot.indexing import finish, sync_and_tell, synced_sources
from models.errors import VisaoError
from models.runtime import Models
from reasoning.syncing import Options


def run(job: str) -> None:
    settings, given = start(), DocumentSettings.load()
    store, models = Home.of(settings).store(), Models(settings.device, settings.cache)
    if job == "enrich":
        finish(store, models)
        return
    options = Options(internal=given.internal, max_pages=given.crawl_pages)
    for source in synced_sources(store):
        if source in synced_sources(store):  # it may have been removed while the others were synced
            sync_and_tell(source, store, models, options, quiet=True)


if __name__ == "__main__":
    try:
        run(sys.argv[1])
    except (VisaoError, OSError) as error:
        sys.exit(f"Error: {error}")
