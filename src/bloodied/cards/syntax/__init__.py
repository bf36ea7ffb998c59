"""Words to clauses: which verb is said, with which roles. Nothing here knows whom "it" means."""
