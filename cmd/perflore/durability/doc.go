// Package durability has only tests. They build perflore, and then kill it,
// fill its disk, damage its files and feed it input past its limits.
// docs/storage.md and docs/limits.md state what must hold.
package durability
