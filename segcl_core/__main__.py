from segcl_core.cli import main

raise SystemExit(main())
