from adaviz.cli import main

raise SystemExit(main())
