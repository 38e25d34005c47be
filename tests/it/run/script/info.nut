// What OpenTTD needs to know of the game script in main.nut.
class About extends GSInfo {
    function CreateInstance() { return "Reporter"; }
    function GetName() { return "Reporter"; }
    function GetShortName() { return "GRFR"; }
    function GetDescription() { return "Writes each vehicle, cargo and industry to the log as JSON."; }
    function GetAuthor() { return "grfc"; }
    function GetAPIVersion() { return "15"; }
    function GetVersion() { return 1; }
    function GetDate() { return "2027-01-02"; }
}

RegisterGS(About());
