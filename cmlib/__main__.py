from cmlib.commands import main

raise SystemExit(main())
