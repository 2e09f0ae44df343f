#pragma once

#include "language/language.hpp"
#include "server/storage/database.hpp"
#include "server/storage/vault.hpp"

namespace judge {

/// The first release stored sources, included files and judge.yaml as bytes, and guessed their
/// encoding each time it judged. This stores the text that it got beside them, so that they keep
/// their results. It acts once for a database, all or nothing. Call it with the data folder taken
/// over, since "judge token" may bring the schema up under a server of the first release.
void upgrade_first_release_text(Database& database, Vault& vault, const Languages& languages);

}  // namespace judge
