// Before the two test runs start side by side, so that they do not both install the same thing.
import { installBrowser, installCodeServer, installFfmpeg } from './editor/install';

installFfmpeg();
installBrowser();
installCodeServer();
