//go:build carried

package export

import _ "embed"

// releaseEngine is put here by .ci/release, for as long as that runs.
//
//go:embed engine.js
var releaseEngine []byte

func init() { carried = releaseEngine }
