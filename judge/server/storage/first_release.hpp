#pragma once

#include "evaluate/context.hpp"
#include "server/queue/log.hpp"
#include "server/storage/blob_store.hpp"
#include "server/storage/database.hpp"

namespace judge::server {

/// Brings the data of the first release up to date, once. Call it with the data folder taken over,
/// since "judge token" may bring the schema up under a server of that release.
///
/// That release guessed the encoding of a source each time it judged; the text that it got is
/// stored beside the source, so that it keeps its result. It stored a problem as a snapshot, a list
/// of the files of a package; that is prepared and stored as a problem document. A snapshot that
/// fails, say for want of a compiler, is logged and tried again at the next start.
void upgrade_first_release(Database& database, BlobStore& blobs,
                           const language::Languages& languages,
                           const evaluate::ContextOptions& options, const Log& log);

}  // namespace judge::server
