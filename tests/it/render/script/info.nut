// What OpenTTD needs to know of the game script in main.nut.
class About extends GSInfo {
    function CreateInstance() { return "Builder"; }
    function GetName() { return "Builder"; }
    function GetShortName() { return "GRFB"; }
    function GetDescription() { return "Builds the scenes of orders.nut, for a screenshot."; }
    function GetAuthor() { return "grfc"; }
    function GetAPIVersion() { return "15"; }
    function GetVersion() { return 1; }
    function GetDate() { return "2027-01-02"; }
}

RegisterGS(About());
