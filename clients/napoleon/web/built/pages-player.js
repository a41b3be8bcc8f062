import{show as o}from"./pages-profile.js";export{o as show};
